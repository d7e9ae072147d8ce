package checkout;

import static org.junit.jupiter.api.Assertions.assertEquals;

import catalog.Book;
import java.util.List;
import org.junit.jupiter.api.Test;

class TillTest {
    private static int totalFor(int cents, String voucher) {
        return Till.total(List.of(new Book("Emma", cents)), voucher);
    }

    @Test
    void justUnderThirty() {
        assertEquals(3489, totalFor(2999, ""));
    }

    @Test
    void exactlyThirty() {
        assertEquals(3000, totalFor(3000, ""));
    }

    @Test
    void fiftyWithAVoucher() {
        assertEquals(4500, totalFor(5000, "WELCOME"));
    }
}
