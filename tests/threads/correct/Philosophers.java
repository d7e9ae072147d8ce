final Object[] forks = {new Object(), new Object(), new Object()};
final int[] uses = new int[3];

void eat(int left, int right) {
    synchronized (forks[Math.min(left, right)]) {
        synchronized (forks[Math.max(left, right)]) {
            uses[left]++;
            uses[right]++;
        }
    }
}

void main() throws Exception {
    var seats = IntStream.range(0, 3).mapToObj(i -> Thread.ofPlatform().start(() -> eat(i, (i + 1) % 3))).toList();
    for (Thread seat : seats) seat.join();
    assert Arrays.equals(uses, new int[] {2, 2, 2});
}
