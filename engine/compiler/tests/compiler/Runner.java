import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Takes pairs of a folder and a main class, which may be empty. Verifies every class in the folder, runs the main
 * class, and writes what it prints and what it throws to the file "output" there.
 */
public class Runner {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 2) {
            Path folder = Path.of(args[i]);
            try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
                 var output = new PrintStream(folder.resolve("output").toFile(), StandardCharsets.UTF_8)) {
                System.setOut(output);
                try {
                    verify(folder, loader);
                    if (!args[i + 1].isEmpty()) run(loader.loadClass(args[i + 1]));
                } catch (InvocationTargetException e) {
                    e.getCause().printStackTrace(output);
                } catch (LinkageError | ReflectiveOperationException e) {
                    e.printStackTrace(output);
                }
            }
        }
    }

    static void verify(Path folder, ClassLoader loader) throws Exception {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name = folder.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
                // Listing the methods links the class, which verifies it without initialising it.
                loader.loadClass(name).getDeclaredMethods();
            }
        }
    }

    static void run(Class<?> type) throws ReflectiveOperationException {
        Method main = Stream.of(type.getDeclaredMethods()).filter(method -> method.getName().equals("main")).findAny().get();
        main.setAccessible(true);
        Object receiver = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            receiver = constructor.newInstance();
        }
        main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }
}
