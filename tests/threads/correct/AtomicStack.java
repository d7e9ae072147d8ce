record Node(int value, Node next) {}

final AtomicReference<Node> top = new AtomicReference<>();

void push(int value) {
    Node old;
    do {
        old = top.get();
    } while (!top.compareAndSet(old, new Node(value, old)));
}

void main() throws Exception {
    Thread other = Thread.ofPlatform().start(() -> push(1));
    push(2);
    push(4);
    other.join();
    int sum = 0;
    for (Node node = top.get(); node != null; node = node.next()) sum += node.value();
    assert sum == 7;
}
