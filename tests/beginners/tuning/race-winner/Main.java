import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("Number of runners: ");
		int n = sc.nextInt();
		String winner = "";
		double best = 9999;
		for (int i = 1; i <= n; i++) {
			System.out.print("Name and time: ");
			String name = sc.next();
			double time = sc.nextDouble();
			if (time < best) {
				winner = name;
			}
		}
		System.out.println(winner + " wins the race");
	}
}
