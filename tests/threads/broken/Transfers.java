// Fails: Deadlock
// Repair: Take the two locks in the order of their `number`.
class Transfers {
    static class Account {
        final int number;
        int balance = 10;

        Account(int number) {
            this.number = number;
        }
    }

    static void transfer(Account from, Account to) {
        synchronized (from) {
            synchronized (to) {
                from.balance--;
                to.balance++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Account a = new Account(1);
        Account b = new Account(2);
        Thread other = new Thread(() -> transfer(a, b));
        other.start();
        transfer(b, a);
        other.join();
    }
}
