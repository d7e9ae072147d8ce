String reason;

void main() throws Exception {
    Thread sleeper = Thread.ofPlatform().start(() -> {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            assert reason.equals("done");
        }
    });
    reason = "done";
    sleeper.interrupt();
    sleeper.join();
}
