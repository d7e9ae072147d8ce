// Repair: Change `file.startsWith(".java")` to `file.endsWith(".java")`.
public class WrongMethod {
    static boolean isSource(String file) {
        return file.startsWith(".java");
    }

    public static void main(String[] args) {
        assert isSource("A.java");
        assert !isSource("A.java.txt");
        assert !isSource("A.class");
    }
}
