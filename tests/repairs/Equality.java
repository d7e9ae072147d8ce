// Repair: `==` asks whether two strings are the same object. Use `equals`.
public class Equality {
    static boolean agrees(String answer) {
        return answer == "yes";
    }

    public static void main(String[] args) {
        assert !agrees("no");
        assert agrees("YES".toLowerCase());
    }
}
