// Fails: Exception
// Repair: Wait for the threads with `for (Thread thread : workers) thread.join();`.
class MissingJoin {
    public static void main(String[] args) {
        int[] squares = new int[2];
        Thread[] workers = new Thread[2];
        for (int i = 0; i < workers.length; i++) {
            int own = i;
            workers[i] = new Thread(() -> squares[own] = (own + 1) * (own + 1));
            workers[i].start();
        }
        IO.println("started");
        assert squares[0] + squares[1] == 5;
    }
}
