import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void below() {
        Ledger ledger = new Ledger();
        ledger.setLimit(50);
        assertEquals(0, ledger.large(10, 49));
    }

    @Test
    void atTheLimit() {
        Ledger ledger = new Ledger();
        ledger.setLimit(100);
        assertEquals(1, ledger.large(7, 100, 30));
    }

    @Test
    void above() {
        Ledger ledger = new Ledger();
        ledger.setLimit(20);
        assertEquals(2, ledger.large(25, 3, 90));
    }
}
