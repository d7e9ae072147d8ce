void main() throws Exception {
    Queue<int[]> queue = new ConcurrentLinkedQueue<>();
    Thread first = Thread.ofPlatform().start(() -> queue.add(new int[] {1}));
    Thread second = Thread.ofPlatform().start(() -> queue.add(new int[] {2}));
    int sum = 0;
    while (sum < 3) {
        int[] item = queue.poll();
        if (item == null) Thread.yield();
        else sum += item[0];
    }
    first.join();
    second.join();
    assert queue.isEmpty();
}
