import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		System.out.print("Plan (basic/plus/premium): ");
		String plan = in.next();
		System.out.print("Months: ");
		int months = in.nextInt();
		System.out.print("Student? (yes/no): ");
		String student = in.next();

		double monthly = 20;
		if (plan.equals("plus")) {
			monthly = 32;
		} else if (plan.equals("premium")) {
			monthly = 50;
		}
		if (student.equals("yes")) {
			monthly = monthly - 5;
		}
		System.out.println("Monthly fee: " + monthly);
		System.out.println("Total for " + months + " months: " + monthly * months);
	}
}
