import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AccountTest {
    private final Account account = new Account();

    @Test
    public void empties() {
        account.withdraw(3);
        account.withdraw(7);
        assertEquals(0, account.balance);
    }

    @Test(expected = IllegalArgumentException.class)
    public void refusesAnOverdraft() {
        account.withdraw(11);
    }
}
