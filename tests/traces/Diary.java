import java.nio.file.*;
import java.util.*;

public class Diary {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("log.txt"), "one\n");
        Thread.sleep(500);
        Files.writeString(Path.of("log.txt"), "two\n", StandardOpenOption.APPEND);
        System.out.print("Name? ");
        String name = new Scanner(System.in).nextLine();
        System.out.println("Hello " + name);
    }
}
