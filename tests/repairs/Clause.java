// Repair: Change `name.isEmpty()` to `name == null || name.isEmpty()`.
public class Clause {
    static String greet(String name) {
        if (name.isEmpty()) {
            return "Hello";
        }
        return "Hello, " + name;
    }

    public static void main(String[] args) {
        assert greet("").equals("Hello");
        assert greet("you").equals("Hello, you");
        assert greet(null).equals("Hello");
    }
}
