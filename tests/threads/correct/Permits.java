int inside;

void main() throws Exception {
    var permit = new Semaphore(1);
    Runnable visit = () -> {
        permit.acquireUninterruptibly();
        assert ++inside == 1;
        inside--;
        permit.release();
    };
    List<Thread> threads = Stream.generate(() -> Thread.ofPlatform().start(visit)).limit(3).toList();
    for (Thread thread : threads) thread.join();
}
