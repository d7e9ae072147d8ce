int input;
final int[] outputs = new int[2];

void main() throws Exception {
    var start = new CountDownLatch(1);
    var done = new CountDownLatch(2);
    for (int i = 0; i < 2; i++) {
        int own = i;
        new Thread(new FutureTask<>(() -> {
            start.await();
            outputs[own] = input + own;
            done.countDown();
            return null;
        })).start();
    }
    input = 5;
    start.countDown();
    done.await();
    assert outputs[0] + outputs[1] == 11;
}
