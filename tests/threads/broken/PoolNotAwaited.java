// Fails: Exception
// Repair: Change `shutdown` to `close`, which also waits for the tasks.
void main() {
    var done = new AtomicInteger();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    pool.execute(done::incrementAndGet);
    pool.execute(done::incrementAndGet);
    pool.shutdown();
    assert done.get() == 2;
}
