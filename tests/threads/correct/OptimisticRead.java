final StampedLock lock = new StampedLock();
int x;
int y;

int difference() {
    long stamp = lock.tryOptimisticRead();
    int difference = x - y;
    if (lock.validate(stamp)) return difference;
    stamp = lock.readLock();
    try {
        return x - y;
    } finally {
        lock.unlockRead(stamp);
    }
}

void main() throws Exception {
    Thread mover = Thread.ofPlatform().start(() -> {
        long stamp = lock.writeLock();
        x++;
        y++;
        lock.unlockWrite(stamp);
    });
    assert difference() == 0;
    mover.join();
}
