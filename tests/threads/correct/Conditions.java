final Lock lock = new ReentrantLock();
final Condition filled = lock.newCondition();
final Condition emptied = lock.newCondition();
Integer slot;

void put(int value) {
    lock.lock();
    try {
        while (slot != null) emptied.awaitUninterruptibly();
        slot = value;
        filled.signal();
    } finally {
        lock.unlock();
    }
}

int take() {
    lock.lock();
    try {
        while (slot == null) filled.awaitUninterruptibly();
        int value = slot;
        slot = null;
        emptied.signal();
        return value;
    } finally {
        lock.unlock();
    }
}

void main() throws Exception {
    Thread first = Thread.ofPlatform().start(() -> put(1));
    Thread second = Thread.ofPlatform().start(() -> put(2));
    assert take() + take() == 3;
    first.join();
    second.join();
}
