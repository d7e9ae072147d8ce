import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** The frame of the random programs that test the reduction. */
class Random extends Thread {
    static final Object a = new Object();
    static final Object b = new Object();
    static final AtomicInteger atom = new AtomicInteger();
    static final ReentrantLock lock = new ReentrantLock();
    static final CountDownLatch latch = new CountDownLatch(1);
    static int x;
    static int y;
    static volatile int flag;

    final int number;
    int result;

    Random(int number) {
        this.number = number;
    }

    @Override
    public void run() {
        try {
            result = work();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    int work() throws InterruptedException {
        int seen = 0;
        switch (number) {
            // CASES
            default -> {}
        }
        return seen;
    }

    public static void main(String[] args) throws InterruptedException {
        Random first = new Random(0);
        Random second = new Random(1);
        Random third = new Random(2);
        boolean hasThird = args[0].equals("3");
        if (hasThird) third.start();
        second.start();
        int own = first.work();
        second.join();
        if (hasThird) third.join();
        System.out.print(x + " " + y + " " + flag + " " + atom + " " + own + " " + second.result + " " + third.result);
    }
}
