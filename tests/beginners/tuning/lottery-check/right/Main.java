import java.util.ArrayList;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Integer> drawn = new ArrayList<>();
        drawn.add(4);
        drawn.add(11);
        drawn.add(23);
        drawn.add(38);

        int matches = 0;
        System.out.print("Your four numbers: ");
        for (int i = 0; i < drawn.size(); i++) {
            int pick = sc.nextInt();
            if (drawn.contains(pick)) {
                matches++;
            }
        }
        System.out.println("Drawn: " + drawn);
        System.out.println("You matched " + matches);
        if (matches == 4) System.out.println("JACKPOT");
        else if (matches >= 2) System.out.println("You win $" + matches * 5);
    }
}
