import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
 * Prints the median time for a candidate in nanoseconds. No candidate may be endless, since nothing could stop it.
 */
public class Candidates {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final int WARM_UP = 600;
    private static final int MEASURED = 200;

    /** The arguments are the folder of classes, the test class, and the candidates' source files. */
    public static void main(String[] args) throws Exception {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        List<String> candidates = List.of(args).subList(2, args.length);
        JavaFileManager files = COMPILER.getStandardFileManager(null, null, null);
        Path classes = Path.of(args[0]);
        long[] times = new long[MEASURED];
        for (int i = 0; i < WARM_UP + MEASURED; i++) {
            long start = System.nanoTime();
            ClassLoader loader = compile(files, classes, Path.of(candidates.get(i % candidates.size())));
            new JUnitCore().run(loader.loadClass(args[1]));
            times[i % MEASURED] = System.nanoTime() - start;
        }
        Arrays.sort(times);
        out.println(times[MEASURED / 2]);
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
