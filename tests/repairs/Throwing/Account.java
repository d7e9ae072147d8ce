// Repair: Add `if (amount > balance) throw new IllegalArgumentException();` before `balance -= amount;`.
public class Account {
    int balance = 10;

    void withdraw(int amount) {
        balance -= amount;
    }
}
