// Fails: LostWakeUp
// Repair: Change `notify` to `notifyAll`.
boolean isOpen;

synchronized void pass() {
    try {
        while (!isOpen) wait();
    } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
    }
}

synchronized void open() {
    isOpen = true;
    notify();
}

void main() throws Exception {
    Thread first = Thread.ofPlatform().start(this::pass);
    Thread second = Thread.ofPlatform().start(this::pass);
    open();
    first.join();
    second.join();
}
