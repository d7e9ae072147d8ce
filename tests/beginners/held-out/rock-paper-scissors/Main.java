import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Rounds: ");
        int rounds = in.nextInt();
        for (int r = 1; r <= rounds; r++) {
            System.out.print("Player 1: ");
            String p1 = in.next();
            System.out.print("Player 2: ");
            String p2 = in.next();

            if (p1.equals(p2)) {
                System.out.println("Tie!");
            } else if (p1.equals("rock") && p2.equals("scissors")) {
                System.out.println("Player 1 wins!");
            } else if (p1 == "paper" && p2 == "rock") {
                System.out.println("Player 1 wins!");
            } else if (p1.equals("scissors") && p2.equals("paper")) {
                System.out.println("Player 1 wins!");
            } else {
                System.out.println("Player 2 wins!");
            }
        }
    }
}
