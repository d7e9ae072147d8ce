import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.runner.JUnitCore;

/**
 * Generate-and-validate at its best: one warm JVM compiles each candidate in memory and runs a JUnit 3 or 4 class on it.
 * Prints the median time for a candidate in nanoseconds, which leaves out what endless candidates cost.
 */
public class Candidates {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final int WARM_UP = 300;
    private static final int MOST_ENDLESS = 1;

    /** The arguments are the folder of classes, the test class, and the candidates' source files. */
    public static void main(String[] args) throws Exception {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        List<String> candidates = List.of(args).subList(2, args.length);
        JavaFileManager files = COMPILER.getStandardFileManager(null, null, null);
        Path classes = Path.of(args[0]);
        for (int i = 0; i < WARM_UP; i++) {
            compile(files, classes, Path.of(candidates.get(i % candidates.size())));
        }
        long[] times = new long[candidates.size()];
        int measured = 0;
        for (int endless = 0; measured < times.length && endless < MOST_ENDLESS; ) {
            long start = System.nanoTime();
            ClassLoader loader = compile(files, classes, Path.of(candidates.get(measured)));
            FutureTask<?> test = new FutureTask<>(() -> new JUnitCore().run(loader.loadClass(args[1])));
            Thread.ofPlatform().daemon().start(test);
            try {
                test.get(1, TimeUnit.SECONDS);
                times[measured++] = System.nanoTime() - start;
            } catch (TimeoutException stillRunning) {
                // Its thread cannot be stopped, and would slow every later candidate.
                endless++;
            }
        }
        java.util.Arrays.sort(times, 0, measured);
        out.println(times[measured / 2] + " " + measured);
        Runtime.getRuntime().halt(0);
    }

    private static ClassLoader compile(JavaFileManager files, Path classes, Path source) throws Exception {
        Map<String, ByteArrayOutputStream> compiled = new HashMap<>();
        var inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location at, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return compiled.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        var unit = SimpleJavaFileObject.forSource(source.toUri(), Files.readString(source));
        COMPILER.getTask(null, inMemory, ignored -> {}, List.of("-proc:none", "-cp", classes.toString()), null, List.of(unit)).call();
        return new ClassLoader(Candidates.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try {
                    byte[] bytes = compiled.containsKey(name)
                            ? compiled.get(name).toByteArray()
                            : Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class"));
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (java.io.IOException absent) {
                    throw new ClassNotFoundException(name);
                }
            }
        };
    }
}
