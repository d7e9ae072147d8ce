// Fails: Exception
// Repair: Change `i < 3` to `i <= 3`.
final AtomicInteger sum = new AtomicInteger();

void addUp() {
    for (int i = 1; i < 3; i++) sum.addAndGet(i);
}

void main() throws Exception {
    Thread other = Thread.ofPlatform().start(this::addUp);
    other.join();
    assert sum.get() == 6;
}
