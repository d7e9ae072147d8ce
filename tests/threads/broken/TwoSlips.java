// Fails: LostWakeUp
// Repair: Change `if (tickets == 0)` to `while`, so that a woken thread checks again. Change `notify` to `notifyAll`.
int tickets;

synchronized void enter() {
    try {
        if (tickets == 0) wait();
    } catch (InterruptedException e) {
        return;
    }
    assert tickets > 0;
    tickets--;
}

synchronized void print(int count) {
    tickets += count;
    notify();
}

void main() throws Exception {
    Thread first = Thread.ofPlatform().start(this::enter);
    Thread second = Thread.ofPlatform().start(this::enter);
    print(2);
    first.join();
    second.join();
}
