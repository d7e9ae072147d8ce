import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class AccountTest {
    final Account account = new Account();

    @Test
    @DisplayName("Deposits add up")
    void deposits() {
        account.deposit(30);
        account.deposit(12);
        assertEquals(42, account.balance());
    }

    @Test
    @DisplayName("An overdraft is refused")
    void overdraft() {
        account.deposit(10);
        assertFalse(account.withdraw(25));
        assertEquals(10, account.balance());
    }
}
