import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Threads, monitors and java.util.concurrent, in ways that give one answer under any schedule. */
public class Concurrency {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static volatile boolean released;
    static int guarded;

    static class Slow {
        static final int VALUE = IntStream.range(0, 50_000).sum();
    }

    static synchronized void increment() {
        int seen = guarded;
        Thread.yield();
        guarded = seen + 1;
    }

    static void monitors() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        LongAdder initialised = new LongAdder();
        for (int i = 0; i < 4; i++) {
            threads.add(Thread.ofPlatform().start(() -> {
                initialised.add(Slow.VALUE);
                for (int j = 0; j < 200; j++) increment();
            }));
        }
        for (Thread thread : threads) thread.join();
        System.out.println(guarded + " " + initialised + " " + threads.get(0).getState());

        Object lock = new Object();
        Thread waiter = new Thread(() -> {
            synchronized (lock) {
                try {
                    while (true) lock.wait();
                } catch (InterruptedException e) {
                    System.out.println("interrupted " + Thread.holdsLock(lock) + " " + Thread.interrupted());
                }
            }
        });
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
        waiter.interrupt();
        waiter.join();

        new Thread(() -> released = true).start();
        while (!released) Thread.onSpinWait();
        Thread failing = new Thread(
                () -> {
                    throw new IllegalStateException("lost");
                },
                "failing");
        failing.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e.getMessage()));
        failing.start();
        failing.join();
    }

    static void executors() throws Exception {
        var queue = new ArrayBlockingQueue<Integer>(2);
        var counts = new ConcurrentHashMap<Integer, Integer>();
        try (var pool = Executors.newFixedThreadPool(3)) {
            pool.submit((Callable<Void>) () -> {
                for (int i = 0; i < 50; i++) queue.put(i);
                return null;
            });
            for (int i = 0; i < 50; i++) counts.merge(queue.take() % 3, 1, Integer::sum);
            var sum = CompletableFuture.supplyAsync(() -> 20, pool)
                    .thenCombine(CompletableFuture.supplyAsync(() -> 22), Integer::sum);
            System.out.println(
                    counts + " " + sum.get(5, TimeUnit.SECONDS) + " " + queue.poll(5, TimeUnit.MILLISECONDS));
        }
        var slots = new AtomicIntegerArray(2);
        var sorted = new ConcurrentSkipListSet<Integer>();
        var lock = new ReentrantLock(true);
        try (var virtual = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 100)
                    .forEach(i -> virtual.submit(() -> {
                        Thread.sleep(2);
                        lock.lock();
                        sorted.add(i % 5);
                        lock.unlock();
                        return slots.addAndGet(Thread.currentThread().isVirtual() ? 1 : 0, i);
                    }));
        }
        System.out.println(slots + " " + sorted + " " + new AtomicBoolean().compareAndSet(false, true));
        System.out.println(IntStream.rangeClosed(1, 10_000)
                .parallel()
                .mapToLong(i -> (long) i * i)
                .sum());
    }

    public static void main(String[] args) throws Exception {
        monitors();
        executors();
        ScopedValue.where(USER, "ada").run(() -> System.out.println(USER.get()));
        CountDownLatch fired = new CountDownLatch(1);
        long start = System.nanoTime();
        new Timer(true)
                .schedule(
                        new TimerTask() {
                            @Override
                            public void run() {
                                fired.countDown();
                            }
                        },
                        30);
        fired.await();
        System.out.println(System.nanoTime() - start >= 25_000_000);
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
                    try {
                        main.join();
                        System.out.println("after " + main.getName());
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                })
                .start();
    }
}
