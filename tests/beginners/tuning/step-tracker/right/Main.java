import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        String[] days = {"Mon", "Tue", "Wed", "Thu", "Fri"};
        int goalDays = 0;
        int fewest = Integer.MAX_VALUE;
        String laziest = "";

        for (String day : days) {
            System.out.print("Steps on " + day + ": ");
            int steps = sc.nextInt();
            if (steps >= 10000) {
                goalDays++;
            }
            if (steps < fewest) {
                fewest = steps;
                laziest = day;
            }
        }
        System.out.println("Days with at least 10000 steps: " + goalDays);
        System.out.println("Quietest day: " + laziest + " with " + fewest);
    }
}
