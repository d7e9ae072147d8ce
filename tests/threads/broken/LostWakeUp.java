// Fails: LostWakeUp
final Object bell = new Object();

void main() throws Exception {
    Thread ringer = Thread.ofPlatform().start(() -> {
        synchronized (bell) {
            bell.notify();
        }
    });
    synchronized (bell) {
        bell.wait();
    }
    ringer.join();
}
