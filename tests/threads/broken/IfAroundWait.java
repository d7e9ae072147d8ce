// Fails: Exception
// Repair: Change `if (items.isEmpty())` to `while`, so that a woken thread checks again.
final Deque<Integer> items = new ArrayDeque<>();

synchronized void put(int item) {
    items.add(item);
    notifyAll();
}

synchronized void take() {
    if (items.isEmpty()) {
        try {
            wait();
        } catch (InterruptedException e) {
            return;
        }
    }
    items.remove();
}

void main() throws Exception {
    Thread first = Thread.ofPlatform().start(this::take);
    Thread second = Thread.ofPlatform().start(this::take);
    put(1);
    put(2);
    first.join();
    second.join();
}
