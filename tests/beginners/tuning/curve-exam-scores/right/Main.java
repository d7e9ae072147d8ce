import java.util.Arrays;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int[] scores = new int[4];
        System.out.print("Four scores: ");
        for (int i = 0; i < scores.length; i++)
            scores[i] = input.nextInt();
        System.out.print("Bonus points: ");
        int bonus = input.nextInt();

        int[] curved = scores.clone();
        for (int i = 0; i < curved.length; i++)
            curved[i] = Math.min(100, curved[i] + bonus);

        System.out.println("Original: " + Arrays.toString(scores));
        System.out.println("Curved:   " + Arrays.toString(curved));
    }
}
