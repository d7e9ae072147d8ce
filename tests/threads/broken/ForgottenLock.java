// Fails: Exception
// Repair: Use `total` inside `synchronized (lock)`.
class ForgottenLock {
    final Object lock = new Object();
    int total;

    void add(int amount) {
        synchronized (lock) {
            total += amount;
        }
    }

    void subtract(int amount) {
        int old = total;
        total = old - amount;
    }

    void main() throws Exception {
        Thread other = new Thread(() -> add(5));
        other.start();
        subtract(2);
        other.join();
        assert total == 3;
    }
}
