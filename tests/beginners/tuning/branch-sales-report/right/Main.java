import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Number of branches: ");
        int branches = sc.nextInt();
        int grandTotal = 0;

        for (int b = 1; b <= branches; b++) {
            int branchTotal = 0;
            System.out.print("Sales for the 4 quarters, branch " + b + ": ");
            for (int q = 1; q <= 4; q++) {
                int sales = sc.nextInt();
                branchTotal += sales;
                grandTotal += sales;
            }
            System.out.println("Branch " + b + " sold " + branchTotal);
        }
        System.out.println("Company total: " + grandTotal);
    }
}
