// Fails: race on Flag.isStopped
// Repair: Make `isStopped` volatile.
class Flag {
    static boolean isStopped;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> {
            while (!isStopped) Thread.yield();
        });
        worker.start();
        isStopped = true;
        worker.join();
    }
}
