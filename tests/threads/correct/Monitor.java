final Deque<Integer> items = new ArrayDeque<>();

synchronized Void put(int item) throws InterruptedException {
    while (!items.isEmpty()) wait();
    items.add(item);
    notifyAll();
    return null;
}

synchronized int take() throws InterruptedException {
    while (items.isEmpty()) wait();
    notifyAll();
    return items.remove();
}

void main() throws Exception {
    new Thread(new FutureTask<>(() -> put(1))).start();
    new Thread(new FutureTask<>(() -> put(2))).start();
    assert take() + take() == 3;
}
