import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * A warm javac that sees only java.base and a class path. Each line of input is a folder for class files and then
 * source files, separated by tabs. The answer is a line {@code FILE LINE MESSAGE} for each error, also separated by
 * tabs, and an empty line.
 */
public class Acceptance {
    /** As in Darn, a file need not be named after its class. */
    static class Source extends SimpleJavaFileObject {
        final String path;

        Source(String path) {
            super(URI.create("string:///Source.java"), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(Path.of(path));
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info") || path.endsWith(simpleName + ".java");
        }
    }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            List<String> words = List.of(line.split("\t"));
            var sources = new ArrayList<Source>();
            words.stream().skip(1).map(Source::new).forEach(sources::add);
            var options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "100000", "--limit-modules", "java.base",
                    "-cp", arguments[0], "-d", words.getFirst());
            var diagnostics = new DiagnosticCollector<JavaFileObject>();
            javac.getTask(null, files, diagnostics, options, null, sources).call();
            for (var diagnostic : diagnostics.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    String path = diagnostic.getSource() instanceof Source source ? source.path : "";
                    String message = diagnostic.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
                    System.out.println(path + "\t" + diagnostic.getLineNumber() + "\t" + message);
                }
            }
            System.out.println();
        }
    }
}
