// Fails: Exception
// Repair: Use `count` inside `synchronized (count)`.
void main() throws Exception {
    int[] count = {0};
    Runnable work = () -> {
        for (int i = 0; i < 1000; i++) {
            count[0]++;
        }
    };
    Thread first = new Thread(work);
    Thread second = new Thread(work);
    first.start();
    second.start();
    first.join();
    second.join();
    assert count[0] == 2000;
}
