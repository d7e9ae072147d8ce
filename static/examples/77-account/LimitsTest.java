import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class LimitsTest {
    final Account account = new Account();

    @Test
    @DisplayName("The whole balance can be taken out")
    void everything() {
        account.deposit(10);
        assertTrue(account.withdraw(10));
        assertEquals(0, account.balance());
    }

    @Test
    @DisplayName("An empty account gives nothing")
    void empty() {
        assertFalse(account.withdraw(1));
    }
}
