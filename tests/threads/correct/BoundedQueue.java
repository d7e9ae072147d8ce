void main() throws Exception {
    BlockingQueue<int[]> queue = new ArrayBlockingQueue<>(1);
    var producer = new FutureTask<>(() -> {
        for (int i = 1; i <= 3; i++) queue.put(new int[] {i});
        return null;
    });
    new Thread(producer).start();
    for (int i = 1; i <= 3; i++) assert queue.take()[0] == i;
    producer.get();
}
