import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int total = 0;
        System.out.println("Enter the steps you walked on each of 4 days");
        for (int day = 1; day <= 4; day++) {
            int steps = sc.nextInt();
            System.out.println("After day " + day + ": " + total);
            total += steps;
        }
        if (total >= 30000) {
            System.out.println("Goal reached!");
        }
    }
}
