import java.util.Arrays;
import java.util.Scanner;

public class Main {
	public static void main(String[] args){
		Scanner sc = new Scanner(System.in);
		int n = sc.nextInt();
		int[] nums = new int[n];
		for(int i=0; i<n; i++){
			nums[i] = sc.nextInt();
		}
		double median;
		if(n%2 == 1){
			median = nums[n/2];
		} else {
			median = (nums[n/2-1] + nums[n/2]) / 2;
		}
		System.out.println("Median: " + median);
	}
}
