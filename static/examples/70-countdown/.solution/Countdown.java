import java.util.Scanner;

public class Countdown {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("From? ");
        int from = keyboard.nextInt();
        for (int n = from; n > 0; n--) {
            System.out.println(n);
        }
        System.out.println("Lift-off!");
    }
}
