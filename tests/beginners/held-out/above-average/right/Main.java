import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("How many students? ");
        int n = input.nextInt();
        int[] scores = new int[n];
        double total = 0;

        for (int i = 0; i < n; i++) {
            System.out.print("Score " + (i + 1) + ": ");
            scores[i] = input.nextInt();
            total += scores[i];
        }
        double mean = total / n;

        int above = 0;
        for (int i = 0; i < n; i++) {
            if (scores[i] > mean) {
                above++;
            }
        }
        System.out.printf("Mean: %.1f%n", mean);
        System.out.println("Above the mean: " + above);
    }
}
