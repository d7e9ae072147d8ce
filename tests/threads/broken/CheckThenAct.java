// Fails: Exception
// Repair: Make `withdraw` synchronized.
class CheckThenAct {
    private final java.util.concurrent.atomic.AtomicInteger balance = new java.util.concurrent.atomic.AtomicInteger(10);

    void withdraw(int amount) {
        if (balance.get() >= amount) balance.addAndGet(-amount);
    }

    void main() throws Exception {
        Thread other = new Thread(() -> withdraw(8));
        other.start();
        withdraw(7);
        other.join();
        assert balance.get() >= 0;
    }
}
