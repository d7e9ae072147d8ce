import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Gross pay: ");
        int gross = sc.nextInt();
        System.out.print("Pension percent: ");
        int pensionPercent = sc.nextInt();

        double pension = gross * pensionPercent / 100;
        double insurance = gross * 3 / 100;
        double tax = 0;
        if (gross > 250) {
            tax = (gross - 250) * 20 / 100;
        }
        double net = gross - pension - insurance - tax;

        System.out.println("----- PAYSLIP -----");
        System.out.printf("%-10s %8.2f%n", "Pension", pension);
        System.out.printf("%-10s %8.2f%n", "Insurance", insurance);
        System.out.printf("%-10s %8.2f%n", "Tax", tax);
        System.out.printf("%-10s %8.2f%n", "Net pay", net);
    }
}
