import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;

/** java.io and java.nio.file, in a temporary folder. */
public class FileAccess {
    interface Action {
        void run() throws IOException;
    }

    static Path folder;

    static void attempt(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            System.out.println(e.toString().replace(folder.toString(), ""));
        }
    }

    public static void main(String[] args) throws IOException {
        folder = Files.createTempDirectory("darn");
        File notes = new File(folder.toFile(), "notes.txt");
        try (PrintWriter writer = new PrintWriter(notes)) {
            writer.println("12 apples");
        }
        try (FileWriter writer = new FileWriter(notes, true)) {
            writer.write("7 pears\n");
        }
        try (Scanner scanner = new Scanner(notes);
                BufferedReader reader = new BufferedReader(new FileReader(notes))) {
            System.out.println(scanner.nextInt() + " " + reader.lines().toList() + " " + notes.length());
        }
        try (RandomAccessFile file = new RandomAccessFile(new File(folder.toFile(), "numbers"), "rw")) {
            file.seek(4);
            file.writeLong(-2);
            file.seek(0);
            System.out.println(file.readInt() + " " + file.readLong() + " " + file.read());
        }

        Path deep = Files.createDirectories(folder.resolve("a/b")).resolve("lines.txt");
        Files.write(deep, List.of("one", "two"));
        Files.writeString(deep, "three\n", StandardOpenOption.APPEND);
        Files.move(Files.copy(deep, folder.resolve("copy")), folder.resolve("a/moved"));
        System.out.println(
                Files.readAllLines(folder.resolve("a/b/../moved")) + " " + Files.size(deep) + Files.isDirectory(deep));
        try (FileChannel channel = FileChannel.open(deep, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(8).putInt(0x4F4E4521).flip();
            channel.write(buffer, 0);
            channel.truncate(7);
        }
        try (var lines = Files.lines(folder.resolve("a/moved"))) {
            System.out.println(Files.readString(deep) + " " + lines.parallel().toList());
        }

        attempt(() -> new FileInputStream(new File(folder.toFile(), "missing")));
        attempt(() -> new FileWriter(folder.toFile()));
        attempt(() -> Files.readString(folder.resolve("missing")));
        attempt(() -> Files.createFile(deep));
        attempt(() -> Files.delete(folder.resolve("a")));
        try (var paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                System.out.println(
                        "/" + folder.relativize(path) + " " + path.toFile().delete());
            }
        }
        System.out.println(Files.exists(folder));
    }
}
