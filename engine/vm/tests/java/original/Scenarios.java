import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.TimeZone;

/** Entry points for tests of the VM's interface. */
public class Scenarios {
    static class Point {
        long x = 7;
        String[] labels = {"a€", null};
    }

    static class Stuck {
        static {
            while (counter == 0) Thread.onSpinWait();
        }

        static int value = 5;
    }

    static int counter;
    static Point point;

    /** Uses every kind of state: the heap, the collector, statics, hashes, the clock, threads, input, files. */
    static void everything() throws Exception {
        Map<Object, Integer> byIdentity = new HashMap<>();
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 3; t++) {
            int id = t;
            threads.add(new Thread(() -> {
                for (int i = 0; i < 300; i++) {
                    int[] garbage = new int[2000 + i];
                    for (int j = 0; j < 40; j++) garbage[j] = add(garbage[j], counter++);
                    synchronized (byIdentity) {
                        if (i % 100 == 0) byIdentity.put(new Object(), id);
                    }
                    if (i % 150 == 0) (id == 1 ? System.err : System.out).println(id + " " + counter);
                }
            }));
        }
        threads.forEach(Thread::start);
        Thread.sleep(5);
        for (Thread thread : threads) thread.join();
        try {
            point.x++;
        } catch (NullPointerException e) {
            e.printStackTrace();
        }
        try (var file = new java.io.FileOutputStream("notes.txt", true)) {
            file.write(System.in.read());
        }
        System.out.println(byIdentity + " " + new java.io.File("notes.txt").length() + " "
                + Runtime.getRuntime().freeMemory());
        System.out.println(new Random().nextInt() + " " + System.currentTimeMillis() + " " + System.nanoTime());
    }

    static int add(int a, int b) {
        return a + b;
    }

    static int count(int amount) {
        return counter += amount;
    }

    static String join(String separator, String[] parts) {
        return String.join(separator, parts);
    }

    static Point point() {
        return point = new Point();
    }

    static void fail() {
        throw new IllegalStateException("failed");
    }

    static synchronized void spin() {
        while (true) counter++;
    }

    static int initializeStuck() {
        return Stuck.value;
    }

    static int recurse(int depth) {
        counter = depth;
        return recurse(depth + 1) + 1;
    }

    static void hoard() {
        List<long[]> kept = new ArrayList<>();
        while (true) kept.add(new long[100]);
    }

    static int churn() {
        for (int i = 0; i < 50_000; i++) counter += new long[100].length;
        return counter;
    }

    static void chatter() {
        while (true) System.out.println("again");
    }

    static void deadlock() throws InterruptedException {
        Thread main = Thread.currentThread();
        Thread other = new Thread(() -> {
            synchronized (Scenarios.class) {
                main.interrupt();
            }
        });
        synchronized (Scenarios.class) {
            other.start();
            other.join();
        }
    }

    static void sleep(int millis) throws InterruptedException {
        Thread.sleep(millis);
    }

    static void sum() {
        int total = 0;
        for (Scanner in = new Scanner(System.in); in.hasNextInt(); ) System.out.println(total += in.nextInt());
    }

    static void greet() {
        IO.println("hello " + IO.readln("name? "));
    }

    static String world() throws Exception {
        String resource =
                new String(Scenarios.class.getResourceAsStream("/table.csv").readAllBytes());
        return Files.readString(Path.of("data/in.txt")) + " " + resource + " " + Locale.getDefault() + " "
                + TimeZone.getDefault().getID();
    }

    static boolean asserts() {
        boolean enabled = false;
        assert enabled = true;
        return enabled;
    }

    static void startProcess() throws Exception {
        new ProcessBuilder("true").start();
    }

    static int holes(int n) {
        try {
            return 100 + darn.Hole.fill(3, n, 1L << 40, "text");
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    void main(String[] arguments) {
        System.out.println(List.of(arguments));
        if (arguments.length == 1) System.exit(Integer.parseInt(arguments[0]));
        if (arguments.length == 2) fail();
    }
}
