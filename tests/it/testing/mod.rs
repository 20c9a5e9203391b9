mod runners;
mod served;
