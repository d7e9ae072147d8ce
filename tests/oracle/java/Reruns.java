import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a main again and again in one JVM, each time with fresh classes, until it fails or the time is up. Prints the runs,
 * their nanoseconds, and whether the last failed.
 */
class Reruns {
    /** A run that takes this long is taken for a deadlock. */
    private static final long STUCK_MILLIS = 3000;

    public static void main(String[] args) throws Exception {
        URL[] classes = {Path.of(args[0]).toUri().toURL()};
        long allowed = Long.parseLong(args[2]) * 1_000_000;
        PrintStream report = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        AtomicBoolean failed = new AtomicBoolean();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> failed.set(true));

        long started = System.nanoTime();
        int runs = 0;
        for (; !failed.get() && System.nanoTime() - started < allowed; runs++) {
            try (URLClassLoader loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
                Class<?> type = loader.loadClass(args[1]);
                ThreadGroup group = new ThreadGroup("run");
                new Thread(group, () -> launch(type), "main").start();
                if (!ends(group)) failed.set(true);
            }
        }
        report.println(runs + " " + (System.nanoTime() - started) + " " + failed);
        report.flush();
        Runtime.getRuntime().halt(0);
    }

    private static void launch(Class<?> type) {
        try {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals("main")) continue;
                var constructor = Modifier.isStatic(method.getModifiers()) ? null : type.getDeclaredConstructor();
                if (constructor != null) constructor.setAccessible(true);
                method.setAccessible(true);
                Object[] arguments = method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]};
                method.invoke(constructor == null ? null : constructor.newInstance(), arguments);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean ends(ThreadGroup group) throws InterruptedException {
        while (true) {
            Thread[] threads = new Thread[group.activeCount() + 1];
            Thread waitedFor = null;
            for (int i = group.enumerate(threads) - 1; i >= 0; i--) {
                if (!threads[i].isDaemon()) waitedFor = threads[i];
            }
            if (waitedFor == null) return true;
            waitedFor.join(STUCK_MILLIS);
            if (waitedFor.isAlive()) return false;
        }
    }
}
