final ReadWriteLock lock = new ReentrantReadWriteLock();
final Map<String, Integer> prices = new HashMap<>();

void read() {
    lock.readLock().lock();
    try {
        assert prices.containsKey("tea") == prices.containsKey("cake");
    } finally {
        lock.readLock().unlock();
    }
}

void main() throws Exception {
    Thread first = Thread.ofPlatform().start(this::read);
    Thread second = Thread.ofPlatform().start(this::read);
    lock.writeLock().lock();
    prices.put("tea", 2);
    prices.put("cake", 3);
    lock.writeLock().unlock();
    first.join();
    second.join();
}
