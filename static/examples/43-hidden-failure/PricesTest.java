import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PricesTest {
    @Test
    void readsAWholePrice() throws InterruptedException {
        Thread till = new Thread(() -> assertEquals(400, Prices.cents("4")), "till");
        till.start();
        till.join();
    }

    @Test
    void readsCents() throws InterruptedException {
        Thread till = new Thread(() -> assertEquals(350, Prices.cents("3.50")), "till");
        till.start();
    }
}
