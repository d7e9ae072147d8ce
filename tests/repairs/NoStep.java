// Repair: Nothing in this loop changes `seconds`, so once it starts it never ends. Add `seconds--`.
public class NoStep {
    public static void main(String[] args) {
        int seconds = 5;
        while (seconds > 0) {
            System.out.println(seconds + "...");
        }
        System.out.println("Lift off");
    }
}
