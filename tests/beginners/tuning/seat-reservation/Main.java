import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        boolean[] taken = new boolean[8];
        int sold = 0;
        System.out.print("Seat 1-8 (0 ends): ");
        int seat = in.nextInt();
        while (seat != 0) {
            if (seat < 1 || seat > 8) {
                System.out.println("No such seat");
            } else if (taken[seat - 1] = true) {
                System.out.println("Sorry, that seat is taken");
            } else {
                taken[seat - 1] = true;
                sold++;
                System.out.println("Seat " + seat + " booked");
            }
            System.out.print("Seat 1-8 (0 ends): ");
            seat = in.nextInt();
        }
        System.out.print("Free seats:");
        for (int i = 0; i < taken.length; i++) {
            if (!taken[i]) System.out.print(" " + i);
        }
        System.out.println();
        System.out.println("Sold: " + sold);
    }
}
