import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Your cards: ");
        String[] cards = sc.nextLine().split(" ");
        int total = 0;
        int aces = 0;
        for (String card : cards) {
            switch (card) {
                case "A":
                    total += 11;
                    aces++;
                    break;
                case "K":
                case "Q":
                    total += 10;
                    break;
                default:
                    total += Integer.parseInt(card);
            }
        }
        if (total > 21 && aces > 0) {
            total -= 10;
            aces--;
        }
        System.out.println("Hand value: " + total);
        if (total > 21) System.out.println("Bust");
        else if (total == 21) System.out.println("Twenty-one!");
    }
}
