import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CounterTest {
    @Test
    void countsBothVisitors() throws InterruptedException {
        Counter counter = new Counter();
        Thread ada = new Thread(counter::visit, "Ada");
        Thread bob = new Thread(counter::visit, "Bob");
        ada.start();
        bob.start();
        ada.join();
        bob.join();
        assertEquals(2, counter.visits());
    }
}
